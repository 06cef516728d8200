import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { finished } from 'node:stream/promises'
import { BuiltSiteError } from './driver'

const PASSED_ON = ['PATH', 'HOME', 'LANG', 'LC_ALL', 'TZ', 'TMPDIR']

/** Ends the command's whole process group when our end of its input closes, as it does even after `kill -9`. */
const WATCHED = 'exec 3<&0; (cat <&3; kill -9 0) >/dev/null 2>&1 & exec sh -c "$1" </dev/null 3<&-'

/** What a program needs to run, and none of the app's secrets. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])) as NodeJS.ProcessEnv
}

interface Run {
  cwd: string
  env: Record<string, string>
  log: (text: string) => void
  signal: AbortSignal
}

/** Runs the operator's command in a shell. Nothing that it starts outlives it, the signal, or this process. */
export async function runCommand(command: string, { cwd, env, log, signal }: Run): Promise<void> {
  signal.throwIfAborted()
  const child = spawn('sh', ['-c', WATCHED, 'sh', command], {
    cwd,
    env: { ...plainEnvironment(), ...env },
    detached: true,
  })
  const outputs = [child.stdout, child.stderr].map((stream) => stream.setEncoding('utf8').on('data', log))
  try {
    const [code, killedBy] = (await once(child, 'exit', { signal })) as [number | null, string | null]
    child.stdin.destroy()
    await Promise.all(outputs.map((stream) => finished(stream, { signal })))
    if (code !== 0)
      throw new BuiltSiteError(`The build command ${killedBy ? `was ended by ${killedBy}` : `exited with ${code}`}.`)
  } finally {
    child.stdin.destroy()
  }
}
