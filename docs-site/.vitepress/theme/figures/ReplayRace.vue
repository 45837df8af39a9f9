<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const step = ref(1)
const runs = computed(() => data.runs.map(({ version, heard }) => ({ version, heard: heard[step.value - 1] })))
const announced = (steps) => data.steps.slice(0, steps).filter((name) => name === 'emit').length

function describe(name, i) {
  return {
    emit: t(`The core announces price list ${announced(i + 1)}`, `核心发布第 ${announced(i + 1)} 份价目表`),
    on: t('The plugin subscribes', '插件订阅'),
    off: t('The plugin unsubscribes', '插件取消订阅'),
    tick: t('Deferred work runs', '被推迟的任务开始执行'),
  }[name]
}

function verdict(heard) {
  if (step.value < data.steps.length) return {}
  if (heard.length < announced(step.value)) return { bad: true, verdict: t('missed a list', '漏了一份') }
  if (heard.at(-1) !== announced(step.value)) return { bad: true, verdict: t('old prices', '用了旧价格') }
  return { verdict: t('in order', '顺序正确') }
}
</script>

<template>
  <p class="title">
    {{
      t(
        'Step through the race. The plugin bills by the last list that it heard',
        '一步一步看这场竞态：插件按最后听到的价目表计费',
      )
    }}
  </p>
  <Slider v-model="step" :label="t('Step', '步骤')" :min="1" :max="data.steps.length" />
  <div class="steps">
    <div
      v-for="(name, i) in data.steps"
      :key="i"
      :class="['step', 'spread', { current: i === step - 1, later: i >= step }]"
    >
      <span>{{ describe(name, i) }}</span>
      <span class="text">{{ name }}</span>
    </div>
  </div>
  <div class="panels three">
    <Panel v-for="{ version, heard } in runs" :key="version" :name="version" v-bind="verdict(heard)">
      <p>
        {{ t('heard', '已听到') }} <span class="large">{{ heard.join(' → ') || '–' }}</span>
      </p>
    </Panel>
  </div>
</template>
