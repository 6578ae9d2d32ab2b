# A program's BASH_ENV. It gives Spark's start script one more option, which SparkTags works out.
{
  if [[ $0 == *spark-class && ${1-} == org.apache.spark.deploy.SparkSubmit && $# -gt 1 ]] &&
    read -r yarnapp_before yarnapp_tags < <(@SPARK_TAGS@ "$0" "${@:2}"); then
    set -- "${@:1:yarnapp_before + 1}" --conf "spark.yarn.tags=$yarnapp_tags" "${@:yarnapp_before + 2}"
  fi
} 2>/dev/null
