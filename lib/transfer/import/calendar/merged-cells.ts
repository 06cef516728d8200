import { posix } from 'node:path'
import { columnNumber } from './sheet'

/** Cells of one column that are shown as one. All count from 0, and `to` is the last. */
export interface Merge {
  column: number
  from: number
  to: number
}

const MERGE = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)/g

export function mergesIn(xml: string): Merge[] {
  return Array.from(xml.matchAll(MERGE), ([, letters = '', from, to]) => ({
    column: columnNumber(letters) - 1,
    from: Number(from) - 1,
    to: Number(to) - 1,
  }))
}

/** The name of each sheet's part, by the id that the workbook knows it by. */
export function partsById(relations: string): Map<string | undefined, string> {
  const pairs = Array.from(relations.matchAll(/<(?:\w+:)?Relationship\s[^<>]*>/g), ([tag]) => {
    const [id, target = ''] = [/\sId=["']([^"']*)/.exec(tag)?.[1], /\sTarget=["']([^"']*)/.exec(tag)?.[1]]
    return [id, posix.resolve('/xl', target).slice(1)] as const
  })
  return new Map(pairs)
}

/**
 * Copies a merged range's value into all its rows. Only the first cell has it, and a row that lost its Draft or its
 * time would be scheduled wrongly.
 */
export function fillMerges(rows: unknown[][], merges: Merge[]): void {
  for (const { column, from, to } of merges) {
    const value = rows[from]?.[column] ?? null
    for (let index = from + 1; value !== null && index <= to && rows[index]?.[column] === null; index += 1) {
      rows[index]?.splice(column, 1, value)
    }
  }
}
