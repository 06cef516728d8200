import type { AlignType, Table } from 'mdast'
import { inlineOf } from './inline'
import { findElement, isBlank, isBlock, isElement, type Element, type HtmlNode } from './tree'

const partsOf = (node: HtmlNode): HtmlNode[] =>
  isElement(node) ? node.children.filter((child) => !isBlank(child)) : []

const isNamed = (node: HtmlNode, name: string): node is Element => isElement(node) && node.name === name

/**
 * A Markdown table, if one can express this table: one row of headers, then rows of the same width, with no spans and
 * no blocks.
 */
export function tableOf(table: Element): Table | undefined {
  const rows = partsOf(table).flatMap((part) =>
    isNamed(part, 'thead') || isNamed(part, 'tbody') ? partsOf(part) : part,
  )
  const grid = rows.map((row, index) => partsOf(row).filter((cell) => isPlainCell(cell, index === 0 ? 'th' : 'td')))
  const [headers = []] = grid
  const isRegular = rows.every(
    (row, index) =>
      isNamed(row, 'tr') && partsOf(row).length === headers.length && grid[index]?.length === headers.length,
  )
  if (headers.length === 0 || !isRegular) return undefined

  return {
    type: 'table',
    align: headers.map(alignmentOf),
    children: grid.map((cells) => ({
      type: 'tableRow',
      children: cells.map((cell) => ({ type: 'tableCell', children: inlineOf(cell.children) })),
    })),
  }
}

function isPlainCell(cell: HtmlNode, name: string): cell is Element {
  if (!isNamed(cell, name)) return false
  const { colspan = '1', rowspan = '1' } = cell.attributes
  return colspan === '1' && rowspan === '1' && !findElement(cell, isBlock)
}

function alignmentOf({ attributes }: Element): AlignType {
  const given = attributes.align ?? attributes['data-align'] ?? /text-align: ?(\w+)/.exec(attributes.style ?? '')?.[1]
  return (['left', 'center', 'right'] as const).find((side) => side === given) ?? null
}
