import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { requireImage } from '@/lib/reading/site/get-image'
import { envOf } from '@/test/http/clients'
import { presstime } from '@/test/http/command'
import { useLoopback } from '@/test/http/loopback'
import { pngOfSize } from '@/test/png'

const test = useLoopback()

const said = (words: string) => expect.stringContaining(words)

test('a folder larger than one request is previewed, imported, exported and found unchanged', async ({
  app,
  workspace,
  folder,
}) => {
  const env = envOf(workspace)
  const picture = (fill: number) => pngOfSize(2_500_000, fill)
  const files = {
    '_posts/2019-04-25-old.md': '---\ntitle: Old\n---\n![](/a.png) ![](/b.png)',
    '_posts/2050-01-01-coming.md': '---\ntitle: Coming\n---\nSoon.',
    'a.png': picture(1),
    'b.png': picture(2),
    'node_modules/x/readme.md': '# Not a page',
  }
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, 'site', name)), { recursive: true })
    writeFileSync(join(folder, 'site', name), data)
  }

  const args = ['import', join(folder, 'site'), '--collection', 'posts', '--zone', 'Europe/Paris']
  expect(await presstime(args, env)).toMatchObject({ code: 0, stdout: said('Would import: 1 published, 1 scheduled.') })
  expect(await workspace.api.get('/documents')).toMatchObject({ total: 0 })
  expect(await presstime([...args, '--yes'], env)).toMatchObject({
    code: 0,
    stdout: said('coming  Jan 1, 2050 12:00 AM (Europe/Paris)  [Time 00:00, Zone Europe/Paris]'),
  })
  const { body } = await (await fetch(`${app.url}/api/v1/content/${workspace.slug}/posts/old`)).json()
  const [, [, id]] = body.matchAll(/\/site\/_images\/([\w-]+)/g)
  expect(picture(2).equals((await requireImage(app.runtime, id)).data)).toBe(true)

  const [zip, csv] = [join(folder, 'all.zip'), join(folder, 'schedule.csv')]
  expect(await presstime(['export', zip], env)).toMatchObject({ code: 0, stdout: said('Saved') })
  expect(await presstime(['import', zip, '--yes'], env)).toMatchObject({
    code: 0,
    stdout: said('Imported: 2 unchanged.'),
  })
  await presstime(['export', csv], env)
  expect(readFileSync(csv, 'utf8')).toContain(
    '"Coming","posts","coming","2050-01-01","00:00","Europe/Paris","Scheduled"',
  )
})

test('a calendar that leaves something open says which flag answers it', async ({ workspace, folder }) => {
  const file = join(folder, 'plan.csv')
  writeFileSync(file, 'Title;Date\nIdea;03.04.2050\n')
  const run = (...flags: string[]) => presstime(['import', file, '--collection', 'posts', ...flags], envOf(workspace))
  expect(await run()).toMatchObject({ code: 1, stderr: said('Add --date-order dmy or mdy.') })
  expect(await run('--date-order', 'dmy')).toMatchObject({ code: 3, stdout: said('With --plan, it would put') })
})
