// The bundler gathers imported style sheets into dist/report-page.css.
declare module '*.css';
