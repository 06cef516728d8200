import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { copyEmbedded } from '@/test/embedded'
import { openPglite } from './open-pglite.mjs'

/** Keeps in `disk` only what is synced from now on: a file's bytes by its own sync, and its name by its folder's. */
function modelDisk(folder: string, disk: string) {
  fs.cpSync(folder, disk, { recursive: true })
  const { openSync, fsyncSync } = fs
  const paths = new Map<number, string>()
  const unnamed = new Map<number, Buffer>()
  vi.spyOn(fs, 'openSync').mockImplementation((path, ...rest) => {
    const fd = openSync(path, ...rest)
    paths.set(fd, String(path))
    return fd
  })
  vi.spyOn(fs, 'fsyncSync').mockImplementation((fd) => {
    fsyncSync(fd)
    const path = paths.get(fd)!
    const onDisk = join(disk, relative(folder, path))
    if (fs.statSync(path).isFile()) {
      unnamed.set(fs.statSync(path).ino, fs.readFileSync(path))
      if (fs.existsSync(onDisk)) fs.copyFileSync(path, onDisk)
      return
    }
    for (const name of fs.readdirSync(path)) {
      const bytes = unnamed.get(fs.statSync(join(path, name)).ino)
      if (bytes) fs.writeFileSync(join(onDisk, name), bytes)
    }
  })
  onTestFinished(() => void vi.restoreAllMocks())
}

test('what was acknowledged survives a power cut, before a checkpoint and after, and in a new file of the log', async () => {
  const scratch = fs.mkdtempSync(join(tmpdir(), 'presstime-power-'))
  onTestFinished(() => fs.rmSync(scratch, { recursive: true }))
  const [folder, disk, afterCut] = [join(scratch, 'database'), join(scratch, 'disk'), join(scratch, 'after')]
  await copyEmbedded(folder)

  modelDisk(folder, disk)
  const db = await openPglite(folder, () => {})
  await db.exec(`CREATE TABLE pages (name text); INSERT INTO pages VALUES ('checkpointed'), ('cancelled')`)
  await db.exec('CHECKPOINT')
  await db.exec('SELECT pg_switch_wal()')
  await db.exec(`INSERT INTO pages VALUES ('published')`)
  await db.exec(`DELETE FROM pages WHERE name = 'cancelled'`)
  await db.exec(`BEGIN; INSERT INTO pages VALUES ('unfinished')`)
  fs.cpSync(disk, afterCut, { recursive: true })
  await db.close()
  vi.restoreAllMocks()

  fs.writeFileSync(join(afterCut, 'postmaster.pid'), '')
  const recovered = await openPglite(afterCut, () => {})
  const { rows } = await recovered.query('SELECT name FROM pages ORDER BY name')
  await recovered.close()
  expect(rows).toEqual([{ name: 'checkpointed' }, { name: 'published' }])
})
