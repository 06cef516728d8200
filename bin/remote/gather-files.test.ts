import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readSource } from '@/lib/transfer/import/read-source'
import { fileOf, post } from '@/test/import'
import { gatherFiles } from './gather-files'

test.each(['_drafts', 'drafts'])('a file that is named from inside %s is still a draft', async (name) => {
  const site = await mkdtemp(join(tmpdir(), 'presstime-'))
  onTestFinished(() => rm(site, { recursive: true }))
  await mkdir(join(site, name))
  await writeFile(join(site, name, 'idea.md'), post('date: 2019-01-01'))

  const file = await gatherFiles([join(site, name, 'idea.md')])
  const source = fileOf(file.name, Buffer.from(await file.arrayBuffer()))
  const { entries } = await readSource(source, { timeZone: 'UTC', locales: ['en'], now: new Date() })
  expect(entries).toMatchObject([{ path: 'idea', intent: { to: 'draft' } }])
})
