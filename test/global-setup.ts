import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { ROOT } from '@/bin/root.mjs'
import { keepTemporaryFilesInMemory } from './memory-folder'
import { makeTemplate, type Template } from './template'

declare module 'vitest' {
  export interface ProvidedContext {
    template: Template
    /** A folder for this run. It is under node_modules, so that a bundle there finds the packages. */
    scratch: string
  }
}

export default async function setup(project: TestProject) {
  const removeTemporaryFiles = keepTemporaryFilesInMemory()
  const { template, remove } = await makeTemplate()
  project.provide('template', template)
  const cache = join(ROOT, 'node_modules', '.cache')
  mkdirSync(cache, { recursive: true })
  const scratch = mkdtempSync(join(cache, 'presstime-test-'))
  project.provide('scratch', scratch)
  return () =>
    remove().finally(() => {
      rmSync(scratch, { recursive: true })
      removeTemporaryFiles()
    })
}
