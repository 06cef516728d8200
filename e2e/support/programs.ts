import { execFile } from 'node:child_process'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'
import type { Env } from '@/test/launcher'

export interface Ran {
  code: number
  stdout: string
  stderr: string
}

export function run(program: string, args: string[], env: Env, cwd = ROOT): Promise<Ran> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    )
  })
}

export const presstime = (args: string[], env: Env, cwd?: string) =>
  run(process.execPath, [join(ROOT, 'bin/presstime.mjs'), ...args], env, cwd)

/** Runs a script that stops at its first failure, with the package's compiled `presstime` on its path. */
export function shell(script: string, env: Env, folder: string): Promise<Ran> {
  const bin = mkdtempSync(join(folder, 'bin-'))
  writeFileSync(join(bin, 'presstime'), '#!/bin/sh\nexec node "$COMPILED_CLI" "$@"\n', { mode: 0o755 })
  return run(
    'sh',
    ['-ec', script],
    { ...env, COMPILED_CLI: join(ROOT, 'dist/cli.mjs'), PATH: bin + delimiter + process.env.PATH },
    folder,
  )
}
