import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const css = readFileSync('app/globals.css', 'utf8')

function luminance(token: string, theme: 'light' | 'dark') {
  const colours = new RegExp(`--color-${token}: (.*);`).exec(css)![1]!.match(/[\da-f]{6}/g)!
  const [r, g, b] = [...Buffer.from(colours.at(theme === 'light' ? 0 : -1)!, 'hex')]
    .map((byte) => byte / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
  return 0.2126 * r! + 0.7152 * g! + 0.0722 * b!
}

const TONES = ['accent', 'success', 'warning', 'danger']
const BACKGROUNDS = ['ground', 'surface', 'raised', 'hover', 'pressed', ...TONES.map((tone) => `${tone}-soft`)]
const PAIRS = [
  ...['ink', 'muted', 'faint', ...TONES].flatMap((text) => BACKGROUNDS.map((background) => [text, background])),
  ['on-solid', 'accent-solid'],
  ['on-solid', 'danger-solid'],
]

test.each(['light', 'dark'] as const)('every text colour meets WCAG AA on every %s background', (theme) => {
  const weak = PAIRS.filter((pair) => {
    const levels = pair.map((token) => luminance(token, theme) + 0.05)
    return Math.max(...levels) / Math.min(...levels) < 4.5
  })
  expect(weak).toEqual([])
})
