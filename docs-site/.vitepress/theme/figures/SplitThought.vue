<script setup>
import { computed, ref } from 'vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const characters = [...data.text]
const after = ref(data.shown)
const runs = computed(() => data.runs.map((run) => ({ ...run, answer: run.answers[after.value - 1] })))
</script>

<template>
  <p class="title">
    {{ t('What the user reads of a scripted reply that is cut in two', '脚本化的回复被切成两块后，用户读到什么') }}
  </p>
  <TryThis
    en="Move the cut along the reply: the naive filter shows the thought if the opening tag is cut, and nothing if the closing tag is, while the reference never changes."
    zh="沿着回复移动切口：切在开始标签里，朴素版本会泄露思考过程，切在结束标签里则什么都不显示，而参考实现始终不变。"
  />
  <Slider v-model="after" :label="t('Cut after character', '切口前的字符数')" :min="1" :max="characters.length - 1" />
  <div class="chips">
    <span class="chip blue">{{ characters.slice(0, after).join('') }}</span>
    <span class="chip amber">{{ characters.slice(after).join('') }}</span>
  </div>
  <Panel
    v-for="{ version, uncut, answers, answer, changed } in runs"
    :key="version"
    :name="version"
    :bad="answer !== uncut"
    :verdict="answer === uncut ? t('as if uncut', '与不切开时相同') : t('changed by the cut', '被切口改变了')"
  >
    <p v-if="answer" class="text">{{ answer }}</p>
    <p v-else class="note">{{ t('(nothing at all)', '（什么都没有）') }}</p>
    <div class="strip" aria-hidden="true">
      <i
        v-for="(each, i) in answers"
        :key="i"
        :class="[each === uncut ? 'good' : 'bad', { current: i === after - 1 }]"
      />
    </div>
    <p class="note">
      {{
        t(
          `${changed} of the ${answers.length} cuts change the answer.`,
          `${answers.length} 个切口中有 ${changed} 个会改变回答。`,
        )
      }}
    </p>
  </Panel>
  <Legend
    :tones="{ good: t('a harmless cut', '无害的切口'), bad: t('a cut that changes the answer', '会改变回答的切口') }"
  />
</template>
