<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const last = Math.max(...data.runs.map(({ simulated }) => simulated.length)) - 1
const at = ref(data.runs[0].killed.atByte)
const safe = data.acknowledged.length
const runs = computed(() =>
  data.runs.map(({ version, simulated }) => ({ version, simulated, now: simulated[at.value] ?? simulated.at(-1) })),
)
const verdict = ({ recovered }) =>
  t(`${recovered} back, ${safe} acknowledged`, `已确认 ${safe} 条，找回 ${recovered} 条`)
</script>

<template>
  <p class="title">
    {{
      t('Move a simulated crash through the saving of one more message', '再保存一条消息，让模拟的崩溃落在不同的字节上')
    }}
  </p>
  <Slider v-model="at" :label="t('Bytes written before the crash', '崩溃前已写入的字节')" :max="last" />
  <Panel
    v-for="{ version, simulated, now } in runs"
    :key="version"
    :name="version"
    :verdict="verdict(now)"
    :bad="now.recovered < safe"
  >
    <div class="text file">{{ now.file }}<span class="caret" /></div>
    <p class="note">
      <template v-if="at >= simulated.length">{{
        t(`This write was over after ${now.atByte} bytes.`, `这次写入在 ${now.atByte} 个字节后就已完成。`)
      }}</template>
      {{ now.said.join(' ') || t('It reopens with no notice.', '重新打开时没有任何提示。') }}
    </p>
  </Panel>
</template>
