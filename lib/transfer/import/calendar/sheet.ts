/** A CSV file, or one sheet of a workbook. */
export interface Sheet {
  name: string | null
  hidden?: boolean
  /** The rows that are not empty. */
  rows: SheetRow[]
}

export interface SheetRow {
  /** The row's number as a spreadsheet shows it. */
  number: number
  /** The cells, without empty ones at the end. A workbook's dates are written in ISO. */
  cells: string[]
  /** In a CSV file, how many cells the row was written with. */
  width?: number
}

/** How many filled rows are searched for the header. */
export const HEADER_ROWS = 50

export function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1)
}

/** `A` for 0, `AA` for 26. */
export function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
}

/** The first of the items whose ranks are highest, each rank counting only where those before it tie. */
export function bestRanked<Item>(items: Item[], ranksOf: (item: Item) => (number | boolean)[]): Item | undefined {
  const ranked = items.map((item) => ({ item, ranks: ranksOf(item).map(Number) }))
  ranked.sort((a, b) => b.ranks.map((rank, index) => rank - (a.ranks[index] ?? 0)).find(Boolean) ?? 0)
  return ranked[0]?.item
}

/** 1 for `A`, 27 for `AA`. */
export function columnNumber(letters: string): number {
  let number = 0
  for (const letter of letters) number = number * 26 + letter.charCodeAt(0) - 64
  return number
}
