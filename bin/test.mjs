import { bootstrap } from './bootstrap.mjs'

await bootstrap('../test/run.ts', { devDependencies: true })
