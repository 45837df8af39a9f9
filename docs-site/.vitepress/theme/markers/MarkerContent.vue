<script setup>
import { computed } from 'vue'
import JarDownload from './JarDownload.vue'
import LabFigure from './LabFigure.vue'
import ProofMatrix from './ProofMatrix.vue'
import RunOutput from './RunOutput.vue'
import SourceCaption from './SourceCaption.vue'

const props = defineProps({ name: String, json: String })
const components = { JarDownload, LabFigure, ProofMatrix, RunOutput, SourceCaption }
const content = computed(() => JSON.parse(props.json))
</script>

<template>
  <component :is="components[name]" v-bind="content" />
</template>
