import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { hasReadHook, loadConfig } from './config'

function load(source: string) {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-config-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'presstime.config.mjs')
  writeFileSync(file, source)
  return loadConfig(file)
}

test('an empty config leaves scheduled publication on, with no hooks', async () => {
  expect(await load('export default {}')).toEqual({
    scheduledPublication: { enabled: true },
    hookTimeoutSeconds: 5,
    hooks: {},
    sites: {},
  })
})

test('its switch and its hooks arrive as written', async () => {
  const config = await load(
    'export default { scheduledPublication: { enabled: false }, hooks: { beforeRead: (event) => event.path } }',
  )
  expect(config.scheduledPublication.enabled).toBe(false)
  expect(config.hooks.beforeRead!({ path: 'launch' } as never)).toBe('launch')
})

test.each([
  ['a misspelt hook', 'export default { hooks: { beforeReed() {} } }', /hooks is wrong: .*beforeReed/],
  ['a hook that is no function', 'export default { hooks: { beforeRead: true } }', /hooks\.beforeRead is wrong/],
  ['no default export', 'export const hooks = {}', /the default export is wrong/],
  ['a syntax error', 'export default {', /could not be loaded/],
])('%s is refused with the cause', async (_, source, message) => {
  await expect(load(source)).rejects.toMatchObject({ name: 'SetupError', message: expect.stringMatching(message) })
})

test('a file that the operator named must exist', async () => {
  await expect(loadConfig('no-such.config.mjs')).rejects.toThrow(/^PRESSTIME_CONFIG names .*, which does not exist\.$/)
})

const site = (changes = '') =>
  `{ repository: '/srv/a.git', build: { driver: 'command', command: 'hugo', outputDir: 'public', releasesDir: '/srv/www' }, ${changes} }`

test.each([
  [
    'with beforeRead',
    `hooks: { beforeRead() {} }, sites: { acme: ${site()} }`,
    /beforeRead cannot hide pages of the built site acme/,
  ],
  ["in another's folder", `sites: { a: ${site()}, b: ${site()} }`, /share one releasesDir/],
  [
    'outside its repository',
    `sites: { acme: ${site("contentDir: 'a/../../b'")} }`,
    /contentDir is wrong: must be a folder inside/,
  ],
  [
    'over plain HTTP',
    `sites: { acme: ${site("repository: 'http://git.example.com/a.git'")} }`,
    /must start with https/,
  ],
  ['over SSH', `sites: { acme: ${site("repository: 'git@example.com:a.git'")} }`, /local path or an https/],
  [
    'with a password in its address',
    `sites: { acme: ${site("repository: 'https://a:b@example.com/a.git'")} }`,
    /username and token/,
  ],
])('a built site %s is refused', async (_, source, words) => {
  await expect(load(`export default { ${source} }`)).rejects.toThrow(words)
})

test('beforeRead can be kept to the workspaces that are not built', async () => {
  const config = await load(
    `export default { hooks: { beforeRead() {} }, beforeReadWorkspaces: ['daily'], sites: { acme: ${site()} } }`,
  )
  expect([hasReadHook(config, 'daily'), hasReadHook(config, 'acme')]).toEqual([true, false])
})
