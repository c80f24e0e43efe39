# A whole server with no Python: one query over one CSV file.
# The forecasts are invented. They count from today, so they never run out.
mcpgen: 1
name: weather
version: 1.0.0
title: Sample weather
description: Sample forecasts for eight cities. The figures are invented.
instructions: The forecasts are sample data. Say so when you pass one on.
port: 8721

sources:
  samples:
    files:
      forecasts: weather/forecasts.csv

tools:
  get_forecast:
    title: Get a forecast
    description: >-
      Get a city's weather forecast for up to seven days, starting today. Returns each
      day's conditions, high and low temperature and chance of rain. Use it when someone
      asks what the weather will be or what to pack. The figures are invented sample
      data, and there is no past weather.
    annotations: {readOnlyHint: true, openWorldHint: false}
    input:
      properties:
        city:
          type: string
          minLength: 2
          maxLength: 100
          description: The city's English name, such as Lisbon. Case and accents are ignored.
        days:
          type: integer
          minimum: 1
          maximum: 7
          default: 3
          description: How many days to cover. 1 is today alone.
      required: [city]
    output:
      properties:
        city: {type: string, description: The city's name.}
        country: {type: string, description: Its country.}
        notice: {type: string, description: Says that the figures are sample data.}
        days:
          type: array
          description: One entry for each day, today first.
          items:
            type: object
            properties:
              date: {type: string, format: date, description: "The day, by the server's clock."}
              conditions:
                type: string
                enum: [sunny, partly_cloudy, cloudy, showers, rain]
                description: The sky for most of the day.
              high_celsius: {type: integer, description: "The highest temperature, in °C."}
              low_celsius: {type: integer, description: "The lowest temperature, in °C."}
              rain_percent: {type: integer, description: "The chance of rain, from 0 to 100."}
            required: [date, conditions, high_celsius, low_celsius, rain_percent]
      required: [city, country, notice, days]
    sql:
      source: samples
      query: |
        select city, country, 'Sample data, not a real forecast.' as notice,
               list({'date': current_date + days_ahead::integer, 'conditions': conditions,
                     'high_celsius': high_celsius, 'low_celsius': low_celsius,
                     'rain_percent': rain_percent} order by days_ahead) as days
        from forecasts
        where lower(strip_accents(city)) = lower(strip_accents(trim(:city)))
          and days_ahead < :days
        group by city, country
      returns: one
      not_found: >-
        No forecast for {city}. The samples cover Lisbon, London, Madrid, New York, Paris,
        Porto, Tokyo and Zürich.
    examples:
      - ask: What will the weather be in Lisbon tomorrow?
        arguments: {city: Lisbon, days: 2}
        result:
          city: Lisbon
          days: [{conditions: sunny, high_celsius: 23}, {conditions: sunny, high_celsius: 24}]
      - ask: Do I need an umbrella in Zurich today?
        arguments: {city: Zurich, days: 1}
        result: {city: Zürich, days: [{rain_percent: 30}]}
