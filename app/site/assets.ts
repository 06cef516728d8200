import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Resource } from '@/lib/reading/answers/answer'

export const ASSET_ROOT = '/site/_assets/'

const FONT_SHEETS = [
  '@fontsource-variable/source-serif-4/opsz.css',
  '@fontsource-variable/source-serif-4/wght-italic.css',
  '@fontsource-variable/inter/wght.css',
]

const OWN_SHEETS = ['site', 'text', 'bar'].map((name) => `./components/site/${name}.css`)

const STYLESHEET = { 'Content-Type': 'text/css; charset=utf-8', 'Cache-Control': 'public, max-age=600' }
const FONT = { 'Content-Type': 'font/woff2', 'Cache-Control': 'public, max-age=2592000' }

export interface Asset extends Resource {
  render: () => Promise<string | Buffer<ArrayBuffer>>
}

/** The hosted site's stylesheet and fonts by their files' names, read from the project in `root`. */
export function siteAssets(root: string): Map<string, Asset> {
  const project = createRequire(join(/* turbopackIgnore: true */ root, 'package.json'))
  const read = (specifier: string): Buffer<ArrayBuffer> =>
    readFileSync(/* turbopackIgnore: true */ project.resolve(/* turbopackIgnore: true */ specifier))

  const css = [...FONT_SHEETS, ...OWN_SHEETS].map(read).join('\n').replaceAll('url(./files/', 'url(./')
  const assets = new Map<string, Asset>()
  assets.set('site.css', { headers: STYLESHEET, inputs: 'site.css', render: () => Promise.resolve(css) })
  for (const sheet of FONT_SHEETS) {
    for (const name of String(read(sheet)).match(/[\w-]+\.woff2/g) ?? []) {
      const file = sheet.replace(/[^/]+$/, `files/${name}`)
      assets.set(name, { headers: FONT, inputs: name, render: () => Promise.resolve(read(file)) })
    }
  }
  return assets
}
