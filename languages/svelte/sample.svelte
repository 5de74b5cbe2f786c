<script>
  import PriceTag from './PriceTag.svelte'
  export let items = load()
  function open() {}
</script>

{#each sorted(items) as item}
  <PriceTag value={format(item.price)} on:click={() => { open() }} />
{:else}
  <p>None of {total}</p>
{/each}

<style>p { color: red }</style>
