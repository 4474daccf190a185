"""A Spark that runs on this machine alone."""

from functools import cache

from pyspark.sql import SparkSession


@cache
def local_spark() -> SparkSession:
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": "4",
    }
    return SparkSession.builder.master("local[4]").config(map=settings).getOrCreate()
