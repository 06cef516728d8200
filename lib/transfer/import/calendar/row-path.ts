import { unescape } from 'node:querystring'
import type { Cells } from './cells'
import { keyOf } from './headers'

/** A row's path inside the collection. A URL's can hold dates and categories, so a slug comes before that one. */
export function rowPath(cells: Cells, collection: string | undefined): string | null {
  const [path, slug] = [pathOf(cells.text('path'), collection), pathOf(cells.text('slug'), collection)]
  const isAddress = /^(?!.*path).*(url|link)/.test(keyOf(cells.header('path') ?? ''))
  return (isAddress ? slug || path : path || slug) || null
}

function pathOf(cell: string, collection: string | undefined): string {
  const text = cell.trim()
  const site = /^(?:(?:https?:)?\/\/|www\.)[^/?#]*/i.exec(text)?.[0] ?? ''
  const [encoded = ''] = site || text.startsWith('/') ? text.slice(site.length).split(/[?#]/, 1) : [text]
  const parts = unescape(encoded).normalize('NFC').split('/').filter(Boolean)
  return parts.slice(parts.length > 1 && parts[0] === collection ? 1 : 0).join('/')
}
