import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { LIMITS } from '@/lib/platform/limits'
import { ADMIN, CRON_SECRET } from '@/test/http/api'
import { envOf, makeRepository, sdkOf } from '@/test/http/clients'
import { FAR_AHEAD, pending, schedule, write } from '@/test/http/pages'
import { GITLAB_RUN } from '@/test/issuer'
import { disagreements } from '@/test/openapi'
import { expect, test } from './support/fixtures'
import { shell } from './support/programs'

// What only the production build shows of the API and the command line. Their rules are tested beside their code.

test('an encoded id or path reaches its route decoded once, and a wrong method is refused in JSON', async ({
  workspace,
}) => {
  const path = 'guides/入門&more'
  const [live] = await write(workspace, ['Start'], { path })
  await sdkOf(workspace).documents.changeStatus(live.id, { expectedVersionId: live.versionId, status: 'published' })
  expect(await sdkOf(workspace).collection('posts').getLive(path)).toMatchObject({ title: 'Start' })

  await schedule(workspace, await write(workspace, ['Launch']), FAR_AHEAD)
  const slot = `/slots/${encodeURIComponent('2038-06-11T06:00:00+02:00')}`
  expect(await workspace.api.get(slot)).toMatchObject({ pageCount: 1 })
  const refused = await workspace.api.send('PATCH', slot, {})
  expect((await refused.json()).error).toMatchObject({ code: 'NOT_FOUND', message: expect.stringContaining('Use GET') })
})

test('the server answers malformed and oversized requests in JSON', async ({ app, workspace }) => {
  const documents = `${app.url}/api/v1/workspaces/${workspace.slug}/documents`
  const post = { method: 'POST', headers: { authorization: `Bearer ${ADMIN.token}` }, duplex: 'half' }
  const oversized = new Blob([Buffer.alloc(LIMITS.requestBytes * 1.5, ' ')])
  const codeOf = async (url: string, init?: RequestInit) => (await (await fetch(url, init)).json()).error.code

  expect(await codeOf(documents, { ...post, body: oversized })).toBe('TOO_LARGE')
  expect(await codeOf(documents, { ...post, body: oversized.stream() })).toBe('TOO_LARGE')
  expect(await codeOf(`${documents}/%00`, { headers: post.headers })).toBe('VALIDATION')
  expect(await codeOf(`${app.url}/api/v1/nothing/here`)).toBe('NOT_FOUND')
  expect(await codeOf(`${app.url}/api/auth/session?callbackUrl=nowhere`)).toBe('VALIDATION')
})

test('an address that cannot be decoded is not found', async ({ request }) => {
  for (const address of ['/site/a/b/%ff', '/api/v1/content/a/b/%', '/api/v1/workspaces/%e0']) {
    expect((await request.get(address)).status()).toBe(404)
  }
})

test('the routes outside the management API answer as the served document says', async ({ app, workspace }) => {
  const [{ id, versionId }] = await write(workspace, ['Launch'])
  await sdkOf(workspace).documents.changeStatus(id, { expectedVersionId: versionId, status: 'published' })
  const document = await (await fetch(`${app.url}/api/v1/openapi.json`)).json()
  const content = '/api/v1/content/{ws}/{collection}'
  for (const path of [content, `${content}/{path}`, '/api/health', '/api/health/scheduler', '/api/cron/sweep']) {
    const address = path.replace('{ws}', workspace.slug).replace('{collection}', 'posts').replace('{path}', 'launch')
    const response = await fetch(app.url + address, { headers: { authorization: `Bearer ${CRON_SECRET}` } })
    expect(disagreements(document, `GET ${path}`, { status: 200, body: await response.json() }), path).toEqual([])
  }
})

test('the command exits with 2 on wrong usage, and with 0 after a sweep', async ({ workspace, folder }) => {
  const presstime = (args: string) => shell(`presstime ${args}`, { ...envOf(workspace), CRON_SECRET }, folder)
  const [unknown, incomplete, swept] = await Promise.all(['queue --colour', 'schedule --json', 'sweep'].map(presstime))
  expect(unknown).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('unknown option') })
  expect(JSON.parse(incomplete.stdout).error.code).toBe('USAGE')
  expect(swept).toMatchObject({ code: 0, stdout: expect.stringContaining('0 failed') })
})

for (const service of ['github', 'gitlab'] as const) {
  test(`the example for ${service} schedules a git range with no secret`, async ({ workspace, issuer, folder }) => {
    for (const [index, sourceId] of makeRepository(folder).entries())
      await write(workspace, [`Page ${index}`], { sourceId })
    const claims = {
      github: { repository_id: '4242', ref: 'refs/heads/main' },
      gitlab: { project_id: '99', ref_path: 'refs/heads/main' },
    }[service]
    const trust = { name: 'Release', issuer: issuer.url, claims, collections: ['posts'], minimumStatus: 'draft' }
    const { audience } = await workspace.api.post('/ci-trusts', trust)

    const example = parse(readFileSync(`examples/${service}-schedule.yml`, 'utf8'))
    const command = service === 'github' ? example.jobs.schedule.steps.at(-1).run : example.schedule.script.at(-1)
    const identity =
      service === 'github'
        ? { ...issuer.runnerEnv, PRESSTIME_TOKEN: '', PRESSTIME_AUDIENCE: audience }
        : { PRESSTIME_TOKEN: await issuer.sign({ ...GITLAB_RUN, aud: audience }) }
    const env = { ...envOf(workspace), ...identity, SINCE: 'v1', AT: FAR_AHEAD }
    expect(await shell(command.replace('npx --no ', ''), env, folder)).toMatchObject({ code: 0, stderr: '' })
    expect(await pending(workspace)).toEqual([`Page 1: armed at ${FAR_AHEAD}`, `Page 2: armed at ${FAR_AHEAD}`])
  })
}
