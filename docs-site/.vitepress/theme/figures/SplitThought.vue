<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const characters = [...data.text]
const after = ref(Math.max(0, data.runs[0].answers.indexOf('')) + 1)
const runs = computed(() => data.runs.map((run) => ({ ...run, answer: run.answers[after.value - 1] })))
</script>

<template>
  <p class="title">
    {{
      t(
        'Move the cut through a scripted reply. What does the user read?',
        '移动切口，切开一条脚本化的回复：用户会读到什么？',
      )
    }}
  </p>
  <Slider v-model="after" :label="t('Cut after character', '切口前的字符数')" :min="1" :max="characters.length - 1" />
  <div class="chips">
    <span class="chip blue">{{ characters.slice(0, after).join('') }}</span>
    <span class="chip amber">{{ characters.slice(after).join('') }}</span>
  </div>
  <Panel
    v-for="{ version, uncut, answers, answer } in runs"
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
  </Panel>
</template>
