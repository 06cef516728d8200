import { readFileSync } from 'node:fs'
import { ADMIN, CRON_SECRET } from '@/test/http/api'
import { envOf } from '@/test/http/clients'
import { pending, write } from '@/test/http/pages'
import { expect, test } from './support/fixtures'
import { run, shell } from './support/programs'

const SECTIONS = readFileSync('docs/api.md', 'utf8').split(/^## /m)

/** The examples under one heading of docs/api.md, in order, as one program. */
function examplesIn(heading: string): string {
  const section = SECTIONS.find((text) => text.startsWith(heading))!
  return Array.from(section.matchAll(/^```\w+\n([^]*?)^```$/gm), ([, code]) => code).join('\n')
}

const NINE_IN_PARIS = 'armed at 2040-06-04T07:00:00.000Z'

test("the API's example schedules a page", async ({ app, api, folder }) => {
  const ran = await shell(examplesIn('Call the API'), { PRESSTIME_URL: app.url, PRESSTIME_TOKEN: ADMIN.token }, folder)
  expect(ran).toMatchObject({ code: 0, stderr: '' })
  expect((await api.get('/workspaces/daily/schedules')).items).toMatchObject([
    { publishAt: '2040-06-04T07:00:00.000Z' },
  ])
})

test("the SDK's examples run on the built package", async ({ workspace }) => {
  const ran = await run(process.execPath, ['--input-type=module', '-e', examplesIn('Use the SDK')], envOf(workspace))
  expect(ran).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('2040-10-28T00:30:00.000Z') })
  expect(await pending(workspace)).toEqual([`Launch: ${NINE_IN_PARIS}`, `Prices: ${NINE_IN_PARIS}`])
})

test('the MCP example schedules what it previewed', async ({ workspace }) => {
  await write(workspace, ['Launch'])
  const ran = await run(
    process.execPath,
    ['--input-type=module', '-e', examplesIn('Connect an agent')],
    envOf(workspace),
  )
  expect(ran).toMatchObject({ code: 0, stderr: '' })
  expect(await pending(workspace)).toEqual([`Launch: ${NINE_IN_PARIS}`])
})

test("the command line's examples schedule a set", async ({ workspace, folder }) => {
  await write(workspace, ['Prices'], { set: 'Launch' })
  expect(await shell(examplesIn('Use the command line'), { ...envOf(workspace), CRON_SECRET }, folder)).toMatchObject({
    code: 0,
    stderr: '',
  })
  expect(await pending(workspace)).toEqual([`Prices: ${NINE_IN_PARIS}`])
})
