<script setup>
import { useWords } from '../words.js'

defineProps({ labs: Array })
const { t, version } = useWords()
</script>

<template>
  <div class="proof">
    <p class="note">
      {{
        t(
          'From ./lab prove --json. ✓ keeps the rule, ✗ breaks it. Between naive and reference stand the tempting fixes, and then right solutions of other designs.',
          '来自 ./lab prove --json。✓ 表示遵守规则，✗ 表示违反。朴素版本与参考实现之间的各列，先是那些看似可行的修法，然后是思路不同的正确解法。',
        )
      }}
    </p>
    <details v-for="(lab, i) in labs" :key="lab.id" :open="i === 0">
      <summary>
        <code>{{ lab.id }}</code>
        {{
          t(
            `${lab.tests.length} rules, ${lab.versions.length} versions`,
            `${lab.tests.length} 条规则，${lab.versions.length} 个版本`,
          )
        }}
      </summary>
      <table tabindex="0" :aria-label="lab.id">
        <thead>
          <tr>
            <th scope="col">{{ t('rule', '规则') }}</th>
            <th v-for="each in lab.versions" :key="each.name" scope="col">
              <span :class="{ turned: version(each.name) === each.name }">{{ version(each.name) }}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="rule in lab.tests" :key="rule">
            <th scope="row">{{ rule }}</th>
            <template v-for="each in lab.versions" :key="each.name">
              <td v-if="each.failed.includes(rule)" class="broken" :aria-label="t('breaks it', '违反')">✗</td>
              <td v-else :aria-label="t('keeps it', '遵守')">✓</td>
            </template>
          </tr>
        </tbody>
      </table>
    </details>
  </div>
</template>
