import { blank, blankAllBut, boxesIn, boxOf, dataAt, FieldReader, zeroOutside, type Box, type ByteRange } from './boxes'

const COPIED = ['hdlr', 'pitm', 'dinf', 'iprp', 'idat', 'grpl']

/** The properties that say how to decode, crop, turn and colour a picture. The others only describe or date it. */
const PROPERTIES = 'av1C a1op a1lx lsel ispe pixi auxC clap irot imir pasp colr clli mdcv cclv amve reve ndwt'.split(
  ' ',
)

/** Items that make a picture of higher range from the primary one. */
const ENHANCEMENTS = ['tmap', 'sato']

/** One item's entry in a table. */
interface Row {
  id: number
  bytes: Buffer
}

/** A table of items. `head` gives the bytes that precede its rows, for a new count of rows. */
interface Table<Each> {
  rows: (Row & Each)[]
  head: (count: number) => Buffer
}

type Descriptions = Table<{ type: string }>
type References = Table<{ type: string; targets: number[] }>
type Locations = Table<{ isInline: boolean; ranges: ByteRange[] }>

/**
 * Leaves in a `meta` box only the items that the primary picture is made of, which EXIF, XMP and thumbnails are not.
 * Gives their places in the file, or null if it has no picture.
 */
export function stripItems(meta: Box): ByteRange[] | null {
  const inner = meta.data.subarray(4)
  const [pitm, iinf, iloc, iref] = ['pitm', 'iinf', 'iloc', 'iref'].map((type) => dataAt(inner, type))
  if (!pitm || !iinf || !iloc) {
    blank(meta.whole)
    return null
  }
  const primary = new FieldReader(pitm)
  const tables = { iinf: readDescriptions(iinf), iloc: readLocations(iloc), iref: iref && readReferences(iref) }
  const kept = partsOf(primary.next(primary.version === 0 ? 2 : 4), tables.iinf, tables.iref)
  const rangesOf = (inline: boolean): ByteRange[] =>
    tables.iloc.rows.flatMap(({ id, isInline, ranges }) => (kept.has(id) && isInline === inline ? ranges : []))

  const [idat, ipco] = [dataAt(inner, 'idat'), dataAt(inner, 'iprp', 'ipco')]
  if (idat) zeroOutside(idat, rangesOf(true))
  if (ipco) blankAllBut(PROPERTIES, boxesIn(ipco))

  const children = boxesIn(inner).flatMap(({ type, whole }) => {
    if (type !== 'iinf' && type !== 'iloc' && type !== 'iref') return COPIED.includes(type) ? [whole] : []
    const table: Table<unknown> | undefined = tables[type]
    const rows = table?.rows.filter(({ id }) => kept.has(id)).map(({ bytes }) => bytes) ?? []
    return table && rows.length > 0 ? [boxOf(type, [table.head(rows.length), ...rows])] : []
  })
  const written = boxOf('meta', [meta.data.subarray(0, 4), ...children])
  meta.whole.set(written)
  if (written.length < meta.whole.length) blank(meta.whole.subarray(written.length))
  return rangesOf(false)
}

/** The primary item with its tiles, its transparency and its gain map, and so on for each of those. */
function partsOf(primary: number, descriptions: Descriptions, references?: References): Set<number> {
  const enhancements = new Set(descriptions.rows.filter(({ type }) => ENHANCEMENTS.includes(type)).map(({ id }) => id))
  const needs = new Map<number, Set<number>>()
  const need = (id: number, other: number): unknown => needs.set(id, (needs.get(id) ?? new Set<number>()).add(other))
  for (const { id, type, targets } of references?.rows ?? []) {
    for (const target of targets) {
      if (type === 'dimg') need(id, target)
      if (type === 'auxl' || (type === 'dimg' && enhancements.has(id))) need(target, id)
    }
  }
  const parts = new Set([primary])
  for (const id of parts) for (const other of needs.get(id) ?? []) parts.add(other)
  return parts
}

function readDescriptions(iinf: Buffer): Descriptions {
  const fields = new FieldReader(iinf)
  const countBytes = fields.version === 0 ? 2 : 4
  const rows = boxesIn(iinf.subarray(4 + countBytes)).map(({ whole, data }) => {
    const entry = new FieldReader(data)
    const id = entry.next(entry.version < 3 ? 2 : 4)
    return { id, bytes: whole, type: data.toString('latin1', entry.at + 2, entry.at + 6) }
  })
  return { rows, head: (count) => fields.headWith(4, countBytes, count) }
}

function readReferences(iref: Buffer): References {
  const idBytes = new FieldReader(iref).version === 0 ? 2 : 4
  const rows = boxesIn(iref.subarray(4)).map(({ type, whole, data }) => {
    const targets = Array.from({ length: data.readUInt16BE(idBytes) }, (_, index) =>
      data.readUIntBE(2 + idBytes * (index + 1), idBytes),
    )
    return { id: data.readUIntBE(0, idBytes), bytes: whole, type, targets }
  })
  return { rows, head: () => iref.subarray(0, 4) }
}

function readLocations(iloc: Buffer): Locations {
  const fields = new FieldReader(iloc)
  const { version } = fields
  const sizes = fields.next(2)
  const [offsetBytes, lengthBytes, baseBytes] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15]
  const [indexBytes, idBytes] = [version > 0 ? sizes & 15 : 0, version < 2 ? 2 : 4]

  const rows: Locations['rows'] = []
  for (let left = fields.next(idBytes); left > 0; left -= 1) {
    const start = fields.at
    const id = fields.next(idBytes)
    const isInline = version > 0 && (fields.next(2) & 15) === 1
    // The data reference, which in an AVIF is always the file itself.
    fields.next(2)
    const base = fields.next(baseBytes)
    // Extents that take up no bytes are all alike, and reading 65,535 for each item would take hours.
    const length = Math.min(fields.next(2), indexBytes + offsetBytes + lengthBytes > 0 ? Infinity : 1)
    const ranges = Array.from({ length }, (): ByteRange => {
      fields.next(indexBytes)
      const offset = base + fields.next(offsetBytes)
      return [offset, offset + (fields.next(lengthBytes) || Infinity)]
    })
    rows.push({ id, bytes: iloc.subarray(start, fields.at), isInline, ranges })
  }
  return { rows, head: (count) => fields.headWith(6, idBytes, count) }
}
