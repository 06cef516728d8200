import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { markServing, provideWorkingCopy } from './working-copy'

function installedPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-copy-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const source = join(folder, 'node_modules/presstime')
  for (const name of ['dist', 'node_modules']) mkdirSync(join(source, name), { recursive: true })
  const install = vi.fn()
  const provide = (release: string) => {
    writeFileSync(join(source, 'dist/lock.json'), release)
    return provideWorkingCopy(source, folder, install)
  }
  return { folder, install, provide }
}

test('a release is installed once, from its own lock file', () => {
  const { install, provide } = installedPackage()
  const copy = provide('first')
  expect(provide('first')).toBe(copy)
  expect(install).toHaveBeenCalledOnce()
  expect(readdirSync(copy).sort()).toEqual(['dist', 'package-lock.json'])
  expect(readFileSync(join(copy, 'package-lock.json'), 'utf8')).toBe('first')
})

test('a copy is as readable to other users as the package is', () => {
  const { folder, provide } = installedPackage()
  expect(statSync(provide('first')).mode).toBe(statSync(join(folder, 'node_modules')).mode)
})

test('a checkout is not marked as serving', () => {
  const { folder } = installedPackage()
  markServing(folder)
  expect(readdirSync(folder)).toEqual(['node_modules'])
})

test('an upgrade gets a new copy, and keeps only the one that was served last', () => {
  const { provide } = installedPackage()
  const serving = provide('first')
  markServing(serving)
  const copies = [serving, provide('second')]
  expect([...copies, provide('third')].map((copy) => existsSync(copy))).toEqual([true, false, true])
})

test('a failed install leaves nothing for the next start to trust', () => {
  const { folder, install, provide } = installedPackage()
  install.mockImplementationOnce(() => {
    throw new Error('offline')
  })
  expect(() => provide('first')).toThrow('offline')
  expect(readdirSync(join(folder, '.presstime'))).toEqual(['.gitignore'])
})

test('the lock file names no private registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toMatch(/"resolved": "(?!https:\/\/registry\.npmjs\.org\/)/)
})
