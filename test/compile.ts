import { build } from 'esbuild'
import { bundleOptions } from '@/bin/bundle-options.mjs'

/** Compiles a program and its packages into a folder, so that a process starts in a fraction of the time that tsx takes. */
export async function compile(entry: string, outdir: string): Promise<void> {
  await build(bundleOptions(entry, outdir))
}
