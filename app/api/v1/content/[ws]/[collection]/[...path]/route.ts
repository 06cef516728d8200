export { answerReader as GET } from '@/app/readers/answers'
export { preflight as OPTIONS } from '@/app/readers/content-address'
