/** A box of the ISO base media format. Its buffers are views, so a write to one changes the file. */
export interface Box {
  type: string
  whole: Buffer
  /** The box's payload, after its size and type. */
  data: Buffer
}

export type ByteRange = [start: number, end: number]

/** Reads consecutive boxes until one is malformed. A last box that is cut short is included. */
export function boxesIn(bytes: Buffer): Box[] {
  const boxes: Box[] = []
  for (let at = 0; at + 8 <= bytes.length;) {
    const short = bytes.readUInt32BE(at)
    const headBytes = short === 1 ? 16 : 8
    if (at + headBytes > bytes.length) break
    const size = short === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : short || bytes.length - at
    if (size < headBytes) break
    const whole = bytes.subarray(at, at + size)
    boxes.push({ type: whole.toString('latin1', 4, 8), whole, data: whole.subarray(headBytes) })
    at += size
  }
  return boxes
}

/** The data of the first box that a path of types leads to. */
export function dataAt(bytes: Buffer | undefined, ...path: string[]): Buffer | undefined {
  return path.reduce((data, wanted) => data && boxesIn(data).find(({ type }) => type === wanted)?.data, bytes)
}

export function boxOf(type: string, parts: Buffer[]): Buffer {
  const box = Buffer.concat([Buffer.from(type.padStart(8), 'latin1'), ...parts])
  box.writeUInt32BE(box.length)
  return box
}

/** Turns some bytes into a box of zeros that every reader passes over. */
export function blank(bytes: Buffer): void {
  bytes.fill(0).writeUInt32BE(bytes.length)
  bytes.write('free', 4, 'latin1')
}

export function blankAllBut(types: string[], boxes: Box[]): void {
  for (const { type, whole } of boxes) if (!types.includes(type)) blank(whole)
}

export function zeroOutside(bytes: Buffer, ranges: ByteRange[]): void {
  let at = 0
  for (const [start, end] of ranges.toSorted(([one], [other]) => one - other)) {
    bytes.subarray(at, Math.max(start, at)).fill(0)
    at = Math.max(at, end)
  }
  bytes.subarray(at).fill(0)
}

/** Reads a box's numbers one after another. A read past its end throws a RangeError. */
export class FieldReader {
  readonly version: number
  at = 4

  constructor(readonly data: Buffer) {
    this.version = data.readUInt8()
  }

  next(size: number): number {
    const start = this.at
    this.at += size
    if (size === 8) return Number(this.data.readBigUInt64BE(start))
    return size === 0 ? 0 : this.data.readUIntBE(start, size)
  }

  /** Copies the box's data up to the end of the count at `at`, and writes a new count there. */
  headWith(at: number, size: number, count: number): Buffer {
    const head = Buffer.from(this.data.subarray(0, at + size))
    head.writeUIntBE(count, at, size)
    return head
  }
}
