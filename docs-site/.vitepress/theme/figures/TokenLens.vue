<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t, version } = useWords()
const samples = [...data.samples, data.compact, data.indented]
const names = [
  ...data.samples.map(({ text }) => [...text].slice(0, 5).join('')),
  'JSON',
  t('indented JSON', '缩进的 JSON'),
]
const chosen = ref(Math.min(1, data.samples.length - 1))
const sample = computed(() => samples[chosen.value])
const most = computed(() => Math.max(...sample.value.views.flatMap((view) => view.estimates.map(({ count }) => count))))
</script>

<template>
  <p class="title">
    {{ t('Pick a text, and see where two vocabularies cut it', '选一段文本，看两种词表在哪里切开它') }}
  </p>
  <Choice v-model="chosen" :label="t('Text', '文本')" :options="names" />
  <p class="text">{{ sample.text }}</p>
  <Panel v-for="view in sample.views" :key="view.vocabulary" :name="view.vocabulary">
    <div class="chips">
      <span
        v-for="(token, i) in view.tokens"
        :key="i"
        :class="['chip', i % 2 ? 'blue' : 'amber']"
        :title="`${token.id}: ${token.hex}`"
        >{{ token.label.replaceAll('\n', '↵') }}</span
      >
    </div>
    <Bar
      v-for="{ version: name, count } in view.estimates"
      :key="name"
      :label="version(name)"
      :parts="[{ value: count, tone: count === view.count ? 'good' : 'bad' }]"
      :max="most"
      :text="t(`${count} tokens`, `${count} 个 token`)"
    />
  </Panel>
</template>
