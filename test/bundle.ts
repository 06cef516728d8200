import { join, parse } from 'node:path'
import { compile } from './compile'
import { oncePerRun } from './once-per-run'

/** A program as `compile` leaves it, made once for the whole run. */
export async function bundleOf(entry: string): Promise<string> {
  const { name } = parse(entry)
  const folder = await oncePerRun(name, (outdir) => compile(entry, outdir))
  return join(folder, `${name}.mjs`)
}
