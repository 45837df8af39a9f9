<script setup>
import { computed, ref } from 'vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const chosen = ref(data.orders.indexOf(data.shown))
const runs = computed(() => data.runs.map(({ version, outcomes }) => ({ version, ...outcomes[chosen.value] })))

/** The order's letters and dots, each dot with the answer that the run gave there. */
function timeline({ order, answers }) {
  const left = [...answers]
  return [...order].map((step) => (step === '.' ? left.shift() : { asks: step }))
}

const wrong = ({ answers }) => answers.filter(({ own }) => !own).length
</script>

<template>
  <p class="title">{{ t('Pick an order of events. Who gets whose note?', '选一种事件顺序：谁拿到了谁的笔记？') }}</p>
  <Choice v-model="chosen" class="mono" :label="t('Order', '顺序')" :options="data.orders" />
  <p class="note">
    {{
      t(
        'A letter: that user asks. A dot: the worker runs the oldest call.',
        '字母表示该用户发出请求，圆点表示工作线程执行最早的那个调用。',
      )
    }}
  </p>
  <div class="panels">
    <Panel
      v-for="run in runs"
      :key="run.version"
      :name="run.version"
      :bad="wrong(run) > 0"
      :verdict="
        t(`${wrong(run)} of ${run.answers.length} wrong`, `${run.answers.length} 个回答中错了 ${wrong(run)} 个`)
      "
    >
      <div class="steps">
        <div
          v-for="(step, i) in timeline(run)"
          :key="i"
          :class="['step', { observation: step.own, wrong: step.own === false }]"
        >
          <span v-if="step.asks">{{ step.asks }} {{ t('asks', '发出请求') }}</span>
          <span v-else
            >{{ step.user }} {{ t('gets', '得到') }} <span class="text">{{ step.got }}</span>
            {{ step.own ? '✓' : '✗' }}</span
          >
        </div>
      </div>
    </Panel>
  </div>
</template>
