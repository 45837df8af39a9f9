<script setup>
import indexes from '@localSearchIndex'
import { useData, withBase } from 'vitepress'
import { computed, nextTick, onMounted, ref, shallowRef, watch } from 'vue'
import { useWords } from '../theme/words.js'
import { marked } from './excerpt.js'
import { searcher } from './ranking.js'

const emit = defineEmits(['close'])
const { localeIndex } = useData()
const { t } = useWords()

const dialog = ref()
const query = ref('')
const selected = ref(0)
const search = shallowRef()
const failed = ref(false)
const results = computed(() => search.value?.(query.value) ?? [])

const status = computed(() => {
  if (failed.value) return t('The search could not be loaded. Reload the page.', '搜索加载失败，请刷新页面。')
  if (query.value.trim() === '') {
    return t(
      'Type a symptom, a lab, a class or a rule, or paste an error.',
      '输入症状、练习、类或规则，也可以粘贴报错。',
    )
  }
  if (!search.value) return t('Loading…', '正在加载……')
  const count = results.value.length
  return count === 0 ? t('Nothing was found.', '没有找到。') : t(`Results: ${count}`, `${count} 个结果`)
})

onMounted(async () => {
  dialog.value.showModal()
  try {
    search.value = searcher((await indexes[localeIndex.value]()).default)
  } catch (error) {
    failed.value = true
    console.error(error)
  }
})

watch(results, () => select(0))

const selectedLink = () => dialog.value?.querySelector('.result[aria-selected=true]')

async function select(place) {
  selected.value = (place + results.value.length) % (results.value.length || 1)
  await nextTick()
  selectedLink()?.scrollIntoView({ block: 'nearest' })
}

const KEYS = {
  ArrowDown: () => select(selected.value + 1),
  ArrowUp: () => select(selected.value - 1),
  Enter: () => selectedLink()?.click(),
}

function onKey(event) {
  // While a person composes Chinese, these keys belong to the input method. Safari tells so only by the key code.
  if (event.isComposing || event.keyCode === 229 || !KEYS[event.key]) return
  event.preventDefault()
  KEYS[event.key]()
}
</script>

<template>
  <Teleport to="body">
    <dialog
      ref="dialog"
      class="search-box"
      :aria-label="t('Search', '搜索')"
      @close="emit('close')"
      @click.self="dialog.close()"
    >
      <div class="query">
        <input
          v-model="query"
          class="search-input"
          role="combobox"
          autocapitalize="off"
          autocomplete="off"
          spellcheck="false"
          enterkeyhint="go"
          aria-controls="search-results"
          :aria-label="t('Search', '搜索')"
          :aria-expanded="results.length > 0"
          :aria-activedescendant="results.length > 0 ? `search-result-${selected}` : undefined"
          @keydown="onKey"
        />
        <button type="button" @click="dialog.close()">{{ t('Close', '关闭') }}</button>
      </div>
      <div id="search-results" role="listbox" tabindex="-1" :aria-label="t('Results', '结果')">
        <a
          v-for="(result, i) in results"
          :id="`search-result-${i}`"
          :key="result.id"
          class="result"
          role="option"
          tabindex="-1"
          :href="result.id"
          :aria-selected="i === selected"
          @mousemove="selected = i"
          @click="dialog.close()"
        >
          <span class="place">
            <span v-for="(title, depth) in result.titles" :key="depth">{{ title }} › </span>
            <strong>{{ result.title }}</strong>
          </span>
          <span class="excerpt">
            <component
              :is="piece.marked ? 'mark' : 'span'"
              v-for="(piece, at) in marked(result.excerpt, result.matched)"
              :key="at"
              >{{ piece.text }}</component
            >
          </span>
        </a>
      </div>
      <p class="foot">
        <span role="status">{{ status }}</span>
        <a :href="withBase(t('/symptoms.html', '/zh/symptoms.html'))" @click="dialog.close()">{{
          t('All symptoms', '全部症状')
        }}</a>
      </p>
    </dialog>
  </Teleport>
</template>

<style scoped src="./search-box.css"></style>
