export { Catalogue } from '@thumbwright/runtime';
