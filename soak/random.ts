import { createHash } from 'node:crypto'

export interface Random {
  between: (least: number, most: number) => number
  pick: <Item>(items: readonly Item[]) => Item
  shuffled: <Item>(items: readonly Item[]) => Item[]
}

/** Each actor has a stream of its own, so its choices do not depend on how the others were timed. */
export function randomStream(seed: number, actor: string): Random {
  let drawn = 0
  const next = (): number =>
    createHash('sha256').update(`${seed} ${actor} ${drawn++}`).digest().readUInt32BE() / 2 ** 32
  const between: Random['between'] = (least, most) => least + Math.floor(next() * (most - least + 1))
  return {
    between,
    pick: (items) => items[between(0, items.length - 1)]!,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  }
}
