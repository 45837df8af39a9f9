<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import TryThis from '../parts/TryThis.vue'
import { percent, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const chosen = ref(0)
const step = computed(() => data.steps[chosen.value])
const options = data.steps.map(({ written }) => (written ? t('the value', '值') : t('the first token', '开头')))
const [likeliest, forbidden] = data.steps.at(-1).tokens.map(({ text }) => text)
const panels = [
  { key: 'free', name: t('free', '不加约束'), tone: 'grey' },
  { key: 'masked', name: t('masked', '屏蔽之后'), tone: 'blue' },
]
</script>

<template>
  <p class="title">{{ t('The next token, with and without the mask', '屏蔽前后，下一个 token 的概率') }}</p>
  <TryThis
    :en="`Choose “the value”: the mask leaves “${forbidden}” no chance, and “${likeliest}” gets almost all of it.`"
    :zh="`选择“值”：屏蔽之后“${forbidden}”毫无机会，概率几乎全归了“${likeliest}”。`"
  />
  <Choice v-model="chosen" :label="t('Place', '位置')" :options="options" />
  <div class="panels">
    <Panel v-for="{ key, name, tone } in panels" :key="key" :name="name">
      <Bar
        v-for="token in step.tokens"
        :key="token.text"
        :label="token.text"
        :parts="[{ value: token[key], tone }]"
        :max="1"
        :text="percent(token[key], 1)"
      />
    </Panel>
  </div>
  <p class="note">
    {{ t('Written so far:', '已经写出：') }} <code>{{ step.written }}…</code>
  </p>
</template>
