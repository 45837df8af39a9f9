<script setup>
import { computed, ref } from 'vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import TryThis from '../parts/TryThis.vue'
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
</script>

<template>
  <p class="title">{{ t('Who gets whose note', '谁拿到了谁的笔记') }}</p>
  <TryThis
    :en="`Try each order: the naive dispatcher gives someone a stranger’s note in all but ${data.orders[0]}, and the reference never does.`"
    :zh="`把每种顺序都试一遍：除了 ${data.orders[0]} 之外，朴素版本总会把别人的笔记交给某个用户，参考实现则从不出错。`"
  />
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
      :bad="run.leaks > 0"
      :verdict="t(`${run.leaks} of ${run.answers.length} wrong`, `${run.answers.length} 个回答中错了 ${run.leaks} 个`)"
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
