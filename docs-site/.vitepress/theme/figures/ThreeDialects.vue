<script setup>
import { ref } from 'vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const NAMES = { 'system text': '系统提示词', question: '问题', calls: '工具调用', results: '工具结果' }
const chosen = ref(data.parts.findIndex(({ name }) => name === 'calls'))

function place(messages) {
  if (messages === 0) return t('a field of its own', '单独的字段')
  return t(`${messages} ${messages === 1 ? 'message' : 'messages'}`, `${messages} 条消息`)
}
</script>

<template>
  <p class="title">{{ t('One conversation, as sent to scripted servers', '同一段对话，发给各台脚本模拟的服务器') }}</p>
  <TryThis
    en="Go from the calls to the results: OpenAI gets a message for each result, the others get them together, and only Anthropic has a field for the failure."
    zh="从工具调用切换到工具结果：OpenAI 的每个结果各占一条消息，另外两家把结果放在一起，而且只有 Anthropic 用专门的字段标出失败。"
  />
  <Choice v-model="chosen" :label="t('Part', '部分')" :options="data.parts.map(({ name }) => t(name, NAMES[name]))" />
  <div class="panels three">
    <Panel
      v-for="{ protocol, messages, lines } in data.parts[chosen].columns"
      :key="protocol"
      :name="protocol"
      :verdict="place(messages)"
      neutral
    >
      <div class="text">{{ lines.join('\n') }}</div>
    </Panel>
  </div>
</template>
