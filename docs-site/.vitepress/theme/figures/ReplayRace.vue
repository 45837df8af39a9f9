<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const step = ref(1)
const runs = computed(() => data.runs.map((run) => ({ ...run, heard: run.heard[step.value - 1] })))
const OUTCOMES = { 'missed a list': '漏了一份', 'old prices': '用了旧价格', 'up to date': '价格是最新的' }

function describe(name, i) {
  return {
    emit: t(`The core announces price list ${data.announced[i]}`, `核心发布第 ${data.announced[i]} 份价目表`),
    on: t('The plugin subscribes', '插件订阅'),
    off: t('The plugin unsubscribes', '插件取消订阅'),
    tick: t('Deferred work runs', '被推迟的任务开始执行'),
  }[name]
}

function verdict(outcome) {
  if (step.value < data.steps.length) return {}
  return { bad: outcome !== 'up to date', verdict: t(outcome, OUTCOMES[outcome]) }
}
</script>

<template>
  <p class="title">
    {{ t('A late plugin bills by the last price list that it heard', '晚到的插件按最后听到的价目表计费') }}
  </p>
  <TryThis
    :en="`Move to the last step: the naive bus has missed a list, ${data.runs[1].version} ends on the old prices, and only the reference has heard both in order.`"
    :zh="`走到最后一步：朴素版本漏了一份价目表，${data.runs[1].version} 停在了旧价格上，只有参考实现按顺序听到了两份。`"
  />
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
    <Panel v-for="{ version, heard, outcome } in runs" :key="version" :name="version" v-bind="verdict(outcome)">
      <p>
        {{ t('heard', '已听到') }} <span class="large">{{ heard.join(' → ') || '–' }}</span>
      </p>
    </Panel>
  </div>
</template>
