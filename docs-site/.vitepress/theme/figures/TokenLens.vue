<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import TryThis from '../parts/TryThis.vue'
import { alternate, opening, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t, version } = useWords()
const samples = [...data.samples, data.compact, data.indented]
const names = [...data.samples.map(({ text }) => opening(text)), 'JSON', t('indented JSON', '缩进的 JSON')]
const shown = data.samples[data.shown].views[0]
const chosen = ref(data.shown)
const sample = computed(() => samples[chosen.value])
const most = computed(() => Math.max(...sample.value.views.flatMap((view) => view.estimates.map(({ count }) => count))))
</script>

<template>
  <p class="title">{{ t('Where two vocabularies cut a text', '两种词表在哪里切开一段文本') }}</p>
  <TryThis
    :en="`Pick “${names[0]}”, then “${names[data.shown]}”: the naive count is right for the English, but says ${shown.estimates[0].count} for the Chinese, which is ${shown.count} tokens in ${shown.vocabulary}.`"
    :zh="`先选“${names[0]}”，再选“${names[data.shown]}”：朴素版本数英文是对的，数中文却只得到 ${shown.estimates[0].count}，而它在 ${shown.vocabulary} 中是 ${shown.count} 个 token。`"
  />
  <Choice v-model="chosen" :label="t('Text', '文本')" :options="names" />
  <p class="text">{{ sample.text }}</p>
  <Panel v-for="view in sample.views" :key="view.vocabulary" :name="view.vocabulary">
    <div class="chips">
      <span
        v-for="(token, i) in view.tokens"
        :key="i"
        :class="['chip', alternate(i)]"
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
