import { Command } from 'commander'
import { vi } from 'vitest'
import { addRemoteCommands } from '@/bin/remote/commands'
import type { Env } from '@/test/launcher'

/** Runs one of the commands over HTTP inside this process, which spares the second that a new one takes to start. */
export async function presstime(args: string[], env: Env): Promise<{ code: number; stdout: string; stderr: string }> {
  const printed = { stdout: '', stderr: '' }
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((line) => void (printed.stdout += `${line}\n`)),
    vi.spyOn(console, 'error').mockImplementation((line) => void (printed.stderr += `${line}\n`)),
  ]
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  try {
    const program = new Command().exitOverride()
    addRemoteCommands(program)
    await program.parseAsync(args, { from: 'user' })
    return { code: Number(process.exitCode), ...printed }
  } finally {
    process.exitCode = undefined
    vi.unstubAllEnvs()
    for (const spy of spies) spy.mockRestore()
  }
}
