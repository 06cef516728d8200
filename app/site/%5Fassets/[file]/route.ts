import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

// Every file is written out by the build, so a deployed function needs neither node_modules nor the source.
export const dynamic = 'force-static'
export const dynamicParams = false

const FONT_SHEETS = [
  '@fontsource-variable/source-serif-4/opsz.css',
  '@fontsource-variable/source-serif-4/wght-italic.css',
  '@fontsource-variable/inter/wght.css',
]

const OWN_SHEETS = ['site', 'text', 'bar'].map((name) => `./components/site/${name}.css`)

const STYLESHEET = { 'Content-Type': 'text/css; charset=utf-8', 'Cache-Control': 'public, max-age=600' }
const FONT = { 'Content-Type': 'font/woff2', 'Cache-Control': 'public, max-age=2592000' }

export function generateStaticParams(): { file: string }[] {
  return ['site.css', ...fontFiles().keys()].map((file) => ({ file }))
}

export async function GET(_: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  const font = fontFiles().get((await params).file)
  if (font) return new Response(read(font), { headers: FONT })
  const sheets = [...FONT_SHEETS, ...OWN_SHEETS].map((sheet) => read(sheet).toString())
  return new Response(sheets.join('\n').replaceAll('url(./files/', 'url(./'), { headers: STYLESHEET })
}

/** The module of each font that the sheets name, by its file's name. */
function fontFiles(): Map<string, string> {
  return new Map(
    FONT_SHEETS.flatMap((sheet) => {
      const names = String(read(sheet)).match(/[\w-]+\.woff2/g) ?? []
      return names.map((name) => [name, sheet.replace(/[^/]+$/, `files/${name}`)] as const)
    }),
  )
}

function read(specifier: string): Buffer<ArrayBuffer> {
  const project = createRequire(join(/* turbopackIgnore: true */ process.cwd(), 'package.json'))
  return readFileSync(/* turbopackIgnore: true */ project.resolve(/* turbopackIgnore: true */ specifier))
}
