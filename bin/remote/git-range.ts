import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { CommandError } from './outcome'

/** The full ids of the commits in a range of the repository that the command runs in. */
export async function commitsIn(range: string): Promise<string[]> {
  // A lone revision would mean its whole history.
  if (!/\.\.|\^!$/.test(range))
    throw new CommandError('USAGE', 'Give a range, such as v1.2..HEAD, or HEAD^! for one commit.')
  if ((await git('rev-parse', '--is-shallow-repository')) === 'true') {
    throw new CommandError('GIT', 'This clone is shallow, so commits may be missing. Fetch its whole history first.')
  }
  return (await git('rev-list', '--end-of-options', range, '--')).split('\n').filter(Boolean)
}

async function git(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)('git', args, { maxBuffer: 2 ** 26 })).stdout.trim()
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string }
    throw new CommandError('GIT', `git could not list that range: ${(stderr || message).trim()}`)
  }
}
