export interface Intent {
  action?: string;
  category?: string;
  data?: string;
  packageName?: string;
  component?: string;
}
