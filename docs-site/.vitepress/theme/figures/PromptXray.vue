<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const edited = ref(0)
const section = computed(() => data.sections[edited.value])
const total = data.unchanged.prompt
const parts = (cached) => [
  { value: cached, tone: 'good' },
  { value: total - cached, tone: 'bad' },
]
const fromCache = (cached) => t(`${cached} tokens are cached`, `缓存命中 ${cached} 个 token`)
</script>

<template>
  <p class="title">
    {{ t('What the scripted provider’s cache keeps after an edit', '修改之后，脚本化服务商的缓存还剩多少') }}
  </p>
  <TryThis
    en="Move the edit from the first section to the last: the later it is, the more the cache keeps, but never as much as with no edit."
    zh="把修改从最前面的段移到最后面的段：位置越靠后，缓存保留得越多，但始终少于不做修改时。"
  />
  <Slider
    v-model="edited"
    :label="t('The edited section', '被修改的段')"
    :max="data.sections.length - 1"
    :text="section.name"
  />
  <div class="chips">
    <span v-for="({ name }, i) in data.sections" :key="i" :class="['chip', i < edited ? 'good' : 'bad']">
      {{ name }}
    </span>
    <span class="chip bad">{{ t('tools and history', '工具和历史') }}</span>
  </div>
  <Panel :name="t('after the edit', '修改之后')" :verdict="fromCache(section.cachedAfterEdit)" neutral>
    <Bar :parts="parts(section.cachedAfterEdit)" :max="total" />
    <p class="text">{{ section.text }}</p>
  </Panel>
  <Panel :name="t('with no edit', '不做修改')" :verdict="fromCache(data.unchanged.cached)" neutral>
    <Bar :parts="parts(data.unchanged.cached)" :max="total" />
  </Panel>
  <Legend :tones="{ good: t('read from the cache', '从缓存读取'), bad: t('computed again', '重新计算') }" />
</template>
