<script setup>
import { computed, ref } from 'vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const CHINESE = { 'one by one': '逐个发送', 'in turns': '交错发送', 'same index': '相同 index' }
const last = data.servers[0].packets.length
const chosen = ref(data.servers.findIndex(({ name }) => name === 'in turns'))
const arrived = ref(last)
const server = computed(() => data.servers[chosen.value])

function verdict(intact) {
  if (arrived.value < last) return t('still arriving', '还在接收')
  return intact ? t('intact', '完好') : t('corrupt', '已损坏')
}
</script>

<template>
  <p class="title">
    {{ t('The calls of a scripted reply, as their fragments arrive', '脚本化回复里的调用，随着片段到达逐步成形') }}
  </p>
  <TryThis
    en="Step through the fragments of each server: the naive version mixes calls that arrive in turns, TrustsTheIndex joins calls that share an index, and the reference keeps them apart."
    zh="逐个查看每台服务器的片段：朴素版本会弄混交错到达的调用，TrustsTheIndex 会合并共用 index 的调用，参考实现则始终分得清。"
  />
  <Choice
    v-model="chosen"
    :label="t('Server', '服务器')"
    :options="data.servers.map(({ name }) => t(name, CHINESE[name]))"
  />
  <Slider v-model="arrived" :label="t('Fragments arrived', '已到达的片段数')" :min="1" :max="last" />
  <Panel :name="t('latest fragment', '最新的片段')">
    <p class="text">{{ server.packets[arrived - 1] }}</p>
  </Panel>
  <Panel
    v-for="{ version, calls, intact } in server.runs"
    :key="version"
    :name="version"
    :bad="!intact"
    :neutral="arrived < last"
    :verdict="verdict(intact)"
  >
    <p v-for="(call, i) in calls[arrived - 1]" :key="i" class="text">{{ call }}</p>
  </Panel>
</template>
