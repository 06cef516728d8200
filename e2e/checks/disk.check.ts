import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createApi } from '@/test/http/api'
import { runLauncher } from '@/test/launcher'
import type { App } from '../support/app'
import { BACKDATED, deskAt, inMinutes } from '../support/desk-at'
import { expect, test as base } from '../support/fixtures'

const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: 'pipe' })

interface Disk {
  image: string
  folder: string
}

/** Real file systems on loop devices, which need root on Linux. */
const test = base.extend<{ mount: (copyOf?: Disk) => Disk }>({
  baseURL: undefined,
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  mount: async ({}, provide) => {
    const scratch = mkdtempSync(join(tmpdir(), 'presstime-disks-'))
    const disks: Disk[] = []
    await provide((copyOf) => {
      const disk = { image: join(scratch, `${disks.length}.img`), folder: join(scratch, String(disks.length)) }
      mkdirSync(disk.folder)
      if (copyOf) run('cp', '--sparse=always', copyOf.image, disk.image)
      else {
        writeFileSync(disk.image, '')
        truncateSync(disk.image, 256 * 2 ** 20)
        run('mkfs.ext4', '-q', '-m', '0', disk.image)
      }
      // The file system's own journal then syncs nothing that it was not asked to.
      run('mount', '-o', 'loop,commit=600', disk.image, disk.folder)
      disks.push(disk)
      return disk
    })
    for (const { folder } of disks) run('umount', '--lazy', folder)
    rmSync(scratch, { recursive: true })
  },
})

const on = ({ folder }: Disk) => ({ PRESSTIME_DATA_DIR: join(folder, 'data') })
const health = async ({ url }: App) => (await (await fetch(`${url}/api/health`)).json()).reason ?? 'well'

test('after a power cut, all that was acknowledged is there, and a cancelled page stays down', async ({
  startApp,
  mount,
}) => {
  let disk = mount()
  const app = await startApp({ database: 'embedded', env: on(disk) })
  const desk = await deskAt(app)
  const published: string[] = []

  // The first is cut straight after the database's making, and the others after a recovery.
  for (const round of [1, 2, 3]) {
    const { documentId } = await desk.schedule(`cancelled-${round}`, { publishAt: inMinutes(60) })
    await desk.schedule(`published-${round}`, BACKDATED)
    published.push(`published-${round}`)
    await expect.poll(desk.livePaths).toEqual(published)
    await desk.api.delete(`/documents/${documentId}/schedule`)

    // The image holds what has reached the device, and nothing of what the system still has in memory.
    await app.kill()
    disk = mount(disk)
    await app.start(on(disk))
    expect(await desk.livePaths()).toEqual(published)
    expect((await desk.api.get('/schedules')).items).toEqual([])
    expect(await desk.publications()).toBe(round)
  }
})

test('on a full disk editors and health say so, a backup works, and it carries on once there is room', async ({
  startApp,
  mount,
  folder,
}) => {
  const disk = mount()
  const app = await startApp({ database: 'embedded', env: on(disk) })
  const desk = await deskAt(app)
  await desk.schedule('before', BACKDATED)
  await expect.poll(desk.livePaths).toEqual(['before'])

  const filler = join(disk.folder, 'filler')
  const fill = () => expect(() => run('dd', 'if=/dev/zero', `of=${filler}`, 'bs=4k')).toThrow(/No space left/)
  const save = (path: string) => {
    const locales = { en: { title: path, body: randomBytes(600_000).toString('base64') } }
    return desk.api.send('POST', '/documents', { collection: 'posts', path, locales })
  }
  fill()
  expect(await health(app)).toContain('disk that holds the database is full')
  for (let attempt = 0; attempt < 30; attempt++) {
    const refused = await save(`refused-${attempt}`)
    expect([refused.status, (await refused.json()).error.message]).toEqual([503, expect.stringContaining('is full')])
  }
  async function expectBackup() {
    const backup = runLauncher('backup', { folder, env: { ...app.env, ...on(disk) }, operands: ['full.gz'] })
    expect([await backup.ended, backup.stderr()]).toEqual([0, ''])
  }
  await expectBackup()

  rmSync(filler)
  await expect.poll(() => health(app)).toBe('well')
  expect((await save('after')).status).toBe(201)
  await desk.schedule('later', BACKDATED)
  await expect.poll(desk.livePaths).toEqual(['before', 'later'])

  fill()
  await save('refused')
  expect(await app.launcher.signalAll('SIGTERM')).toBe(0)
  await expectBackup()
  rmSync(filler)
  await app.start()
  expect((await createApi(`${app.url}/api/v1`).get(`/workspaces/${desk.slug}/documents`)).total).toBe(3)
})
