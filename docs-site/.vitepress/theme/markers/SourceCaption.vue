<script setup>
defineProps({ path: String })
</script>

<template>
  <p class="source-caption">{{ path }}</p>
</template>
