import { join } from 'node:path'
import { expect } from 'vitest'
import { CRON_SECRET } from '@/test/http/api'
import { envOf, makeRepository } from '@/test/http/clients'
import { presstime } from '@/test/http/command'
import { useLoopback } from '@/test/http/loopback'
import { FAR_AHEAD, pending, revise, schedule, write } from '@/test/http/pages'

const test = useLoopback()

const said = (words: string) => expect.stringContaining(words)

test('schedule previews until --yes, and exits with 3 when it skips a page', async ({ workspace }) => {
  const env = envOf(workspace)
  const [first] = await write(workspace, ['One', 'Two'], { set: 'Launch' })
  const args = ['schedule', '--set', 'Launch', '--at', '2038-06-11 06:00', '--zone', 'Europe/Paris']
  expect(await presstime(args, env)).toMatchObject({
    code: 0,
    stdout: said('Would schedule 2 pages for Jun 11, 2038 6:00 AM (Europe/Paris)'),
  })
  expect(await pending(workspace)).toEqual([])

  const one = await presstime(['schedule', '--ids', first.id, '--at', FAR_AHEAD, '--yes', '--json'], env)
  expect([one.code, JSON.parse(one.stdout).scheduled]).toEqual([0, 1])
  expect(await presstime([...args, '--yes'], env)).toMatchObject({
    code: 3,
    stdout: said('One  It already has a schedule.'),
  })
  expect(await pending(workspace)).toEqual([`One: armed at ${FAR_AHEAD}`, `Two: armed at ${FAR_AHEAD}`])
  expect((await presstime([...args, '--yes', '--allow-skipped'], env)).code).toBe(0)
  expect(await presstime(['schedule', '--source-ids', 'a,b', '--at', FAR_AHEAD, '--allow-skipped'], env)).toMatchObject(
    {
      code: 3,
      stdout: said('No page was saved'),
    },
  )
})

test('a suspended page is found, confirmed on the version shown, and cancelled', async ({ workspace }) => {
  const env = envOf(workspace)
  const [page] = await write(workspace, ['Launch'])
  await schedule(workspace, [page], FAR_AHEAD)
  const { versionId } = await revise(workspace, { ...page, title: 'Launch \u001b[2J##[error]' })
  expect(await presstime(['queue', '--check'], env)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^needs_reconfirm .* Launch {2}\[2J## \[error\]/),
  })

  const pinned = `${page.id}@${versionId}`
  expect((await presstime(['confirm', page.id], env)).stdout).toContain(pinned)
  expect((await presstime(['confirm', `${page.id}@${page.versionId}`, '--yes'], env)).code).toBe(3)
  expect(await presstime(['confirm', pinned, '--yes'], env)).toMatchObject({
    code: 0,
    stdout: said('Confirmed 1 page.'),
  })
  expect(await presstime(['queue', '--check'], env)).toMatchObject({ code: 0, stdout: 'Nothing needs a person.\n' })

  expect((await presstime(['pause'], env)).stdout).toContain('1 schedule is waiting')
  expect(await presstime(['queue', '--check'], env)).toMatchObject({ code: 3, stdout: said('paused') })
  expect(await presstime(['resume'], env)).toMatchObject({ code: 0, stdout: 'Publishing is not paused.\n' })

  const [previewed] = /\S+@\S+/.exec((await presstime(['cancel', page.id], env)).stdout)!
  await workspace.api.put(`/documents/${page.id}/schedule`, {
    expectedVersionId: versionId,
    publishAt: '2055-01-01T00:00:00Z',
  })
  expect(await presstime(['cancel', previewed, '--yes'], env)).toMatchObject({ code: 3, stdout: said('Jan 1, 2055') })
  expect(JSON.parse((await presstime(['queue', '--all', '--json'], env)).stdout)).toMatchObject({
    items: [{ state: 'armed', versionId }],
  })
  expect((await presstime(['cancel', page.id, '--yes'], env)).code).toBe(0)
  expect(await pending(workspace)).toEqual([])
})

test('a release is scheduled whole or not at all, waits as one line, and is confirmed as it was shown', async ({
  workspace,
}) => {
  const env = envOf(workspace)
  const [one, two, apart] = await write(workspace, ['One', 'Two', 'Apart'], { set: 'Launch' })
  await schedule(workspace, [apart], '2055-01-01T00:00:00Z')
  const args = ['schedule', '--set', 'Launch', '--release', 'Spring', '--at', FAR_AHEAD, '--allow-skipped']
  const preview = await presstime([...args, '--json'], env)
  expect(preview.code).toBe(3)
  expect(await presstime([...args, '--expect', JSON.parse(preview.stdout).fingerprint, '--yes'], env)).toMatchObject({
    code: 1,
    stderr: said('“Apart” cannot join the release, so nothing is scheduled.'),
  })
  await workspace.api.delete(`/documents/${apart.id}/schedule`)
  expect(await presstime([...args, '--yes'], env)).toMatchObject({ code: 0, stdout: said('3 pages as the release') })

  await Promise.all([revise(workspace, one), revise(workspace, two)])
  expect(await presstime(['queue', '--check', '--collection', 'posts'], env)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^needs_reconfirm .* \(release of 3 pages\) {2}Spring .*edited.*\n$/),
  })
  const { stdout } = await presstime(['release', 'confirm', 'Spring'], env)
  expect(stdout).toContain('“Spring” would publish 3 pages on Jun 1')
  expect((await presstime(['release', 'confirm', 'Spring', '--yes'], env)).code).toBe(2)
  expect(await presstime(['release', 'confirm', /\S+@\S+/.exec(stdout)![0], '--yes'], env)).toMatchObject({
    code: 0,
    stdout: said('“Spring” is scheduled for'),
  })
})

test('a failure exits with 1 and wrong usage with 2, each with its cause', async ({ workspace, folder }) => {
  makeRepository(folder)
  const env = { ...envOf(workspace), GIT_DIR: join(folder, '.git') }
  const at = ['--at', FAR_AHEAD]
  const cases: [string[], number, string][] = [
    [['schedule', '--set', 'None', ...at], 1, 'There is no set "None"'],
    [['schedule', '--set', 'A', '--at', '2038-06-11T06:00'], 2, '--zone'],
    [['schedule', ...at], 2, 'exactly one of'],
    [['schedule', '--range', 'v9..HEAD', ...at], 1, 'git could not list'],
    [['schedule', '--range=--output=x..y', ...at], 1, 'git could not list'],
    [['sweep', '--secret', 'wrong'], 1, 'CRON_SECRET'],
  ]
  for (const [args, code, words] of cases) {
    expect(await presstime(args, env), args.join(' ')).toEqual({
      code,
      stdout: '',
      stderr: said(words),
    })
  }
  const refused = await presstime(['queue', '--json', '--token', 'wrong'], envOf(workspace))
  expect([refused.code, JSON.parse(refused.stdout).error.code]).toEqual([1, 'UNAUTHENTICATED'])
})

test('while the server has no secret, nothing starts a sweep', async ({ app }) => {
  app.runtime.settings.cronSecret = undefined
  for (const secret of [null, '', 'undefined', CRON_SECRET]) {
    const headers = secret === null ? undefined : { authorization: `Bearer ${secret}` }
    expect((await fetch(`${app.url}/api/cron/sweep`, { headers })).status).toBe(401)
  }
})
