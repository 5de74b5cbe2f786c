<template>
  <!-- <old-tag /> -->
  <price-tag v-for="item of items" :value="format(item.price)" @click="open" />
  <Badge>{{ total > 0 ? label() : "none" }}</Badge>
</template>

<script setup lang="ts" generic="T extends Item<string>">
import PriceTag from './PriceTag.vue'
const items = load()
function open() {}
</script>

<style>.a { color: red }</style>
