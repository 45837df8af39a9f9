<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const [naive] = data.runs
const last = Math.max(...data.runs.map(({ finished }) => finished.atByte))
const at = ref(naive.killed.atByte)
const safe = data.acknowledged.length
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.simulated[at.value] ?? run.finished })))
const verdict = ({ recovered }) =>
  t(`${recovered} back, ${safe} acknowledged`, `已确认 ${safe} 条，找回 ${recovered} 条`)

function progress({ atByte, file }, { atByte: size, file: whole }) {
  if (atByte === size) return t(`All ${size} bytes are written.`, `${size} 个字节已全部写完。`)
  const written = t(`${atByte} of ${size} bytes are written.`, `${size} 个字节写了 ${atByte} 个。`)
  if (`${file}\n` !== whole) return written
  return written + t(' Only the line end is missing, so the message is whole.', '只缺换行符，消息是完整的。')
}
</script>

<template>
  <p class="title">{{ t('A crash while one more message is saved', '再保存一条消息时发生崩溃') }}</p>
  <TryThis
    :en="`Move the crash from the first byte to the last: ${naive.harmful} of the naive log’s ${naive.finished.atByte} crashes cost a message, and the reference always keeps all ${safe}.`"
    :zh="`把崩溃的位置从第一个字节移到最后：朴素版本的 ${naive.finished.atByte} 种崩溃里有 ${naive.harmful} 种会丢消息，参考实现则始终保住已确认的 ${safe} 条。`"
  />
  <Slider v-model="at" :label="t('Bytes before a simulated crash', '模拟崩溃前写入的字节数')" :max="last" />
  <Panel
    v-for="{ version, finished, now } in runs"
    :key="version"
    :name="version"
    :verdict="verdict(now)"
    :bad="now.recovered < safe"
  >
    <div class="text file">{{ now.file }}<span class="caret" /></div>
    <p class="note">{{ progress(now, finished) }}</p>
    <p class="note">
      {{ now.said.join(' ') || t('It reopens with no notice.', '重新打开时没有任何提示。') }}
    </p>
  </Panel>
</template>
