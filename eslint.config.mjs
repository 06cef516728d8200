import js from '@eslint/js'
import next from '@next/eslint-plugin-next'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import ts from 'typescript-eslint'

/** The areas of `lib`, lowest first. Each imports only itself and those before it. */
const AREAS = [
  'platform',
  'identity',
  'content',
  'publishing',
  'editing',
  'reading',
  'planning',
  'events',
  'transfer',
  'api',
]

const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**']

const driver = {
  regex: '^(pg$|@prisma/|@electric-sql/|@/lib/platform/db/generated)',
  message: 'Only lib/platform/db knows the driver.',
}
const zones = { regex: '^(date-fns-tz|moment)', message: 'Only lib/platform/time knows the libraries of zones.' }
const database = {
  regex: '^@/lib/platform/(db/|runtime|failure-of|database-fault)',
  message: 'Components have no database access.',
}
const parent = { regex: '^\\.\\./', message: "Reach other folders through '@/', so that the layers can be checked." }
const folders = (...names) => ({ regex: `^@/(${names.join('|')})/`, message: 'Imports point one way, towards lib.' })

const lostUpdate = {
  selector: 'AssignmentExpression[operator=/^[+-]=$/] AwaitExpression',
  message: 'The left side is read before the wait, so a change made meanwhile is lost. Await first.',
}

const restrict = (files, patterns) => ({
  files: [files],
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns: [parent, ...patterns] }] },
})

const layersOf = (area) => [
  folders('app', 'components', 'cron', 'bin'),
  {
    regex: `^@/lib/(?!(${AREAS.slice(0, AREAS.indexOf(area) + 1).join('|')})/)`,
    message: `lib/${area} may import only the areas listed before it in eslint.config.mjs.`,
  },
]

export default defineConfig(
  globalIgnores([
    '**/.next',
    '.data',
    'dist',
    'lib/platform/db/generated',
    '**/next-env.d.ts',
    'test-results*',
    'playwright-report',
  ]),
  js.configs.recommended,
  ts.configs.strict,
  {
    rules: {
      'no-undef': 'off',
      '@typescript-eslint/consistent-type-imports': 'error',
      'no-restricted-syntax': ['error', lostUpdate],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: [...TESTS, 'soak/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['{app,components}/**'],
    ignores: TESTS,
    extends: [reactHooks.configs.flat.recommended, next.configs.recommended],
  },
  restrict('app/**', [driver, zones]),
  restrict('components/**', [folders('app', 'cron', 'bin'), database, driver, zones]),
  restrict('cron/**', [folders('app', 'components', 'bin'), driver, zones]),
  restrict('lib/**', [{ regex: '^@/', message: 'List this area in eslint.config.mjs.' }]),
  AREAS.map((area) => restrict(`lib/${area}/**`, [...layersOf(area), driver, zones])),
  restrict('lib/platform/db/**', [...layersOf('platform'), zones]),
  restrict('lib/platform/time/**', [...layersOf('platform'), driver]),
  restrict('lib/api/client/**', [{ regex: '^[^.]', message: 'The SDK stands on fetch alone.' }]),
)
