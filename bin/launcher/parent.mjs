import { readFileSync } from 'node:fs'

const POLL_MS = 200

const atStart = parentIds()

/**
 * Calls back if the npm that started this process dies. npm cannot pass on a kill, and the shell that it puts between
 * us passes on no signal at all. Started any other way (nohup, a service manager), the process may outlive its parent.
 * @param {() => void} callback
 * @returns {void}
 */
export function onNpmExit(callback) {
  if (!process.env.npm_lifecycle_script?.includes('presstime')) return
  setInterval(() => parentIds() !== atStart && callback(), POLL_MS).unref()
}

/**
 * The parent's id, and the grandparent's if the parent is a shell. They change when an orphan is adopted.
 * @returns {string}
 */
function parentIds() {
  try {
    // Throws once the parent has gone, on Windows too, where nobody adopts an orphan.
    process.kill(process.ppid, 0)
    const stat = process.platform === 'linux' ? readFileSync(`/proc/${process.ppid}/stat`, 'utf8') : ''
    return `${process.ppid} ${/^\d+ \((?:ba|da|a|z)?sh\) \S (\d+)/.exec(stat)?.[1]}`
  } catch {
    return 'unknown'
  }
}
