<script setup>
import { useData, withBase } from 'vitepress'
import { useWords } from '../words.js'

const { version, bytes, sha256 } = useData().theme.value.jar
const { t } = useWords()
</script>

<template>
  <div class="jar-download">
    <a class="button" :href="withBase('/lab.jar')" download>{{ t('Download lab.jar', '下载 lab.jar') }}</a>
    <p class="note">
      {{ version }} · {{ Math.round(bytes / 1e6) }} MB ·
      <a :href="withBase('/lab.jar.sha256')" download>lab.jar.sha256</a>
      <br />
      SHA-256 <code>{{ sha256 }}</code>
    </p>
  </div>
</template>
