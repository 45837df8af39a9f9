<script setup>
// From a tone to its meaning.
defineProps({ tones: Object })
</script>

<template>
  <div class="legend">
    <span v-for="(meaning, tone) in tones" :key="tone"><i :class="tone" />{{ meaning }}</span>
  </div>
</template>
