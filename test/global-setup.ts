import type { TestProject } from 'vitest/node'
import { makeTemplate, type Template } from './template'

declare module 'vitest' {
  export interface ProvidedContext {
    template: Template
  }
}

export default async function setup(project: TestProject) {
  const { template, remove } = await makeTemplate()
  project.provide('template', template)
  return remove
}
