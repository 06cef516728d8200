import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { syncPath } from './disk'

const NOBODY = 65_534

test.skipIf(process.platform === 'win32')(
  'a folder that may not be listed fails no backup or first start, but a file that cannot be synced does',
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'presstime-disk-'))
    const file = join(folder, 'file')
    writeFileSync(file, '', { mode: 0o444 })
    chmodSync(folder, 0o333)
    // Root may open anything.
    const user = process.geteuid!()
    process.seteuid!(user || NOBODY)
    onTestFinished(() => {
      process.seteuid!(user)
      chmodSync(folder, 0o700)
      rmSync(folder, { recursive: true })
    })

    await expect(syncPath(folder)).resolves.toBeUndefined()
    await expect(syncPath(file)).rejects.toThrow('EACCES')
  },
)
